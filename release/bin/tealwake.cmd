@echo off
rem Runs Tealwake in the current folder.
setlocal
call "%~dp0..\lib\find-java.cmd"
if errorlevel 1 exit /b 2
java "@%~dp0..\lib\jvm.options" "-Dtealwake.home=%~dp0." %JAVA_OPTS% -cp "%~dp0..\lib\*" dev.tealwake.app.Main %*
exit /b %errorlevel%
