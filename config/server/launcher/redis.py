"""A private Redis or Valkey. It saves nothing, because it carries only what may be lost."""

import socket

from config.datadir import DataDir
from config.server.launcher import binaries
from config.server.launcher.process import Account, Process, lent_handles


class Redis(Process):
    def __init__(self, data: DataDir) -> None:
        super().__init__("Redis", data.logs / "redis.log")
        self.data = data

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            return connection.connect_ex(str(self.data.sockets / "redis.sock")) == 0

    def launch(self) -> None:
        account = Account.for_cluster(self.data.cluster)
        program = binaries.redis_program(account)
        account.make_private(self.data.sockets)
        with lent_handles() as handles:
            folder = account.way_into(self.data.sockets, handles)
            self._spawn(
                [
                    program,
                    *("--port", "0"),
                    *("--unixsocket", f"{folder}/redis.sock"),
                    *("--dir", folder),
                    *("--save", ""),
                    *("--loglevel", "warning"),
                ],
                env={"LC_ALL": "C"},
                pass_fds=handles,
                **account.popen_options,
            )
