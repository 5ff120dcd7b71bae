import asyncio
from concurrent.futures import ThreadPoolExecutor

from casino.table.page_socket import PageSocket
from ganbate.live.close_codes import FAULT
from ganbate.live.layer import GroupLayer


class FailingSocket(PageSocket):
    async def connect(self):
        await self.open()

    async def hear(self, message):
        raise RuntimeError("This is the test's own fault.")


def test_a_message_that_fails_closes_the_socket_and_leaves_no_task(monkeypatch, caplog):
    monkeypatch.setattr("channels.consumer.get_channel_layer", lambda alias: GroupLayer())

    async def talk():
        asked, answers = asyncio.Queue(), asyncio.Queue()
        asked.put_nowait({"type": "websocket.connect"})
        asked.put_nowait({"type": "websocket.receive", "text": "{}"})
        await FailingSocket()({"query_string": b""}, asked.get, answers.put)
        assert asyncio.all_tasks() == {asyncio.current_task()}
        return [answers.get_nowait() for _ in range(answers.qsize())]

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        assert thread.submit(asyncio.run, talk()).result(60)[-1] == {"type": "websocket.close", "code": FAULT}
    assert "the test's own fault" in caplog.text
