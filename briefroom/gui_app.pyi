from gui_app import *
