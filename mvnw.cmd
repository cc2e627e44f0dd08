@echo off
rem Runs the installed Maven if it is 3.10 or later, else a pinned one from Apache's release archive.
setlocal
set "MAVEN=mvn"
call mvn -B --version 2>nul | findstr /r /c:"Apache Maven 3\.[1-9][0-9]\." /c:"Apache Maven [4-9]\." >nul
if not errorlevel 1 goto run
if defined JAVA_HOME set "PATH=%JAVA_HOME%\bin;%PATH%"
set "MAVEN="
for /f "usebackq delims=" %%h in (`java "%~dp0.mvn\FetchMaven.java"`) do set "MAVEN=%%h\bin\mvn.cmd"
if not defined MAVEN exit /b 1
:run
call "%MAVEN%" %*
exit /b %errorlevel%
