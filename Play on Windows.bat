@echo off
title voicecoach
rem Opened inside a ZIP file, it is copied out alone.
if not exist "%~dp0scripts\start.bat" (
  echo Unpack the ZIP file first: right-click it and choose Extract All. Then open this file there.
  pause
  exit /b 1
)
call "%~dp0scripts\start.bat" table --lan
set "status=%errorlevel%"
if %status% neq 0 if %status% neq 130 pause
exit /b %status%
