@echo off
rem Called by the launchers. Puts Java on their path, or fails: an older one would only complain of an option.
if defined JAVA_HOME set "PATH=%JAVA_HOME%\bin;%PATH%"
java --full-version 2>nul | findstr /r /c:" 2[5-9]" /c:" [3-9][0-9]" >nul
if errorlevel 1 (
  echo Tealwake needs Java 25 or later. Install it, or set JAVA_HOME to where it is. 1>&2
  exit /b 2
)
exit /b 0
