@echo off
rem Sets up .venv, then runs the linter, the type checker and the tests. Arguments go to pytest.
where /q py
if errorlevel 1 (python "%~dp0scripts\bootstrap.py" check %*) else (py -3 "%~dp0scripts\bootstrap.py" check %*)
exit /b %errorlevel%
