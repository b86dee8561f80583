@echo off
rem Sets up whatever is missing, then runs voicecoach with the arguments given.
call "%~dp0setup.bat"
if %errorlevel% neq 0 exit /b %errorlevel%
"%~dp0..\.venv\Scripts\python.exe" -P -m voicecoach %*
exit /b %errorlevel%
