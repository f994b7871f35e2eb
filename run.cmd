@echo off
rem Sets up .venv, then runs `briefroom` with these arguments; with none, it opens the browser.
where /q py
if errorlevel 1 (python "%~dp0scripts\bootstrap.py" run %*) else (py -3 "%~dp0scripts\bootstrap.py" run %*)
exit /b %errorlevel%
