"""One standard briefing through Briefroom and its peers: python -m benchmarks.peers"""
