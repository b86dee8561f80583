@echo off
rem Usage: scripts\setup [photo or piper]
rem Makes .venv, with a Python of its own if none here will do. Quick when all is there.
setlocal
cd /d "%~dp0.."

for %%P in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" "python") do (
  set "python=%%~P"
  call %%~P scripts\wheels.py <nul >nul 2>&1 && goto install
)

set "UV_UNMANAGED_INSTALL=%CD%\.cache\uv"
set "UV_SYSTEM_CERTS=1"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%"
rem Windows on Arm lacks some wheels, and runs x64 programs.
set "python=uv run --isolated --no-project --python cpython-3.12-windows-x86_64-none"
call uv --version >nul 2>&1 && goto install
echo This computer has no Python that will do. Fetching uv, which will fetch one. 1>&2
rem PowerShell 7 hands down modules that Windows PowerShell cannot load.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" >nul
call uv --version >nul 2>&1 && goto install
echo That failed. Check the internet, or install Python 3.13 from python.org. Then start again. 1>&2
exit /b 1

:install
call %python% scripts\install.py %* <nul 1>&2
exit /b %errorlevel%
