from api_server import *
