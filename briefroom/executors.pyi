from executors import *
