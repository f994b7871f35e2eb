"""How fast a second chat is answered while the first has a large filing parsed, against an idle server.

python -m benchmarks.web FILE
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.browser import Socket, WebServer

IDLE_SAMPLES = 20


def chat(server, text):
    """The seconds from sending a message in a new chat to its finished answer."""
    with Socket(server) as socket:
        socket.send("40" + json.dumps({"sessionId": str(uuid.uuid4()), "clientType": "webapp"}))
        socket.until("40")
        message = {"id": str(uuid.uuid4()), "name": "You", "type": "user_message", "output": text, "createdAt": ""}
        started = time.perf_counter()
        socket.send("42" + json.dumps(["client_message", {"message": message}]))
        assert '"status":"completed"' in socket.until('"briefroom":"ended"')
        return time.perf_counter() - started


def main(filing):
    with (
        tempfile.TemporaryDirectory() as folder,
        WebServer(Path(folder), "http://127.0.0.1:9", flags=["--offline"]) as server,
        ThreadPoolExecutor(1) as first_chat,
    ):
        server.workspace.mkdir(exist_ok=True)
        shutil.copy(filing, server.workspace)
        idle = [chat(server, "What is 17 * 23?") for _ in range(IDLE_SAMPLES)]
        parsing = first_chat.submit(chat, server, "According to my files, what was the total revenue?")
        busy = []
        while not parsing.done():
            busy.append(chat(server, "What is 17 * 23?"))
    usual = statistics.median(idle)
    print(f"The first chat took {parsing.result():.1f} s; meanwhile {len(busy)} other chats were answered.")
    print(f"Idle: median {usual:.2f} s. Meanwhile: median {statistics.median(busy):.2f} s, slowest {max(busy):.2f} s.")
    print(f"Ratio of the medians: {statistics.median(busy) / usual:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
