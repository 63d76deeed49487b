@echo off
rem Starts Java on the isopath.jar in the folder above this one.
rem   JAVA_HOME           the JDK to use; otherwise the java on PATH
rem   ISOPATH_JAVA_OPTS   options for the JVM, such as -Xmx8g
setlocal DisableDelayedExpansion

set "isopath_java="
if defined JAVA_HOME set "isopath_java=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "isopath_java=%%~$PATH:j"
if defined isopath_java if not exist "%isopath_java%" set "isopath_java="
if not defined isopath_java (
  echo isopath: no Java found: install JDK 17 or later, and put it on PATH or in JAVA_HOME>&2
  exit /b 2
)

rem The engine allocates little, and the serial collector starts soonest. Java refuses to be given two.
set "isopath_given=- %ISOPATH_JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS%"
set "isopath_given=%isopath_given:"=%"
set "isopath_collector="
if "%isopath_given:-XX:+Use=%"=="%isopath_given%" set "isopath_collector=-XX:+UseSerialGC"

"%isopath_java%" %isopath_collector% "@%~dp0java.options" %ISOPATH_JAVA_OPTS% -jar "%~dp0..\isopath.jar" %*
exit /b %ERRORLEVEL%
