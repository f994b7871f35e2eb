from sgr_agent import *
