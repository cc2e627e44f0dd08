@echo off
rem Builds Tealwake if its sources changed, then runs it in the current folder.
setlocal
set "TEALWAKE_ROOT=%~dp0"
call "%TEALWAKE_ROOT%app\find-java.cmd"
if errorlevel 1 exit /b 2

powershell -NoProfile -Command "Set-Location -LiteralPath $env:TEALWAKE_ROOT; $built = Get-Item demo\target\lib\app.jar -ErrorAction Ignore; if (-not $built) { exit 1 }; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); if ($sources | Where-Object LastWriteTime -gt $built.LastWriteTime) { exit 1 }"
if not errorlevel 1 goto run
echo Building Tealwake. The first build downloads its libraries. 1>&2
pushd "%TEALWAKE_ROOT%"
call mvnw.cmd -B -q -Dquick -Dmaven.test.skip -pl demo -am package 1>&2
if errorlevel 1 exit /b 1
copy /b demo\target\lib\app.jar+,, demo\target\lib\app.jar >nul
popd

:run
java "@%TEALWAKE_ROOT%app\jvm.options" "-Dtealwake.home=%TEALWAKE_ROOT%." %JAVA_OPTS% -cp "%TEALWAKE_ROOT%demo\target\demo.jar;%TEALWAKE_ROOT%demo\target\lib\*" dev.tealwake.app.Main %*
exit /b %errorlevel%
