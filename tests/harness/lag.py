"""A slow line to a site, for pages and sockets alike."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread


@contextmanager
def slow_line(site, round_trip):
    """Give an address at which `site` answers `round_trip` seconds later."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        in_flight = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(65536):
                    in_flight.put_nowait((loop.time() + round_trip / 2, data))
            in_flight.put_nowait(None)

        async def give():
            while parcel := await in_flight.get():
                await asyncio.sleep(parcel[0] - loop.time())
                writer.write(parcel[1])

        try:
            await asyncio.gather(take(), give())
        finally:
            writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", site.webs[0].port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async def close():
        server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    server = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
