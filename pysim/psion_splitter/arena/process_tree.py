"""A command that ends with all that it started, as it may be a script that starts the real bot."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence

_PIPE = subprocess.PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 4
    _kernel, _nt = ctypes.WinDLL("kernel32"), ctypes.WinDLL("ntdll")
    _kernel.CreateJobObjectW.restype = HANDLE

    class ProcessTree(subprocess.Popen[bytes]):
        def __init__(self, command: Sequence[str]) -> None:
            # It must be in the job before it can start anything.
            super().__init__(command, stdin=_PIPE, stdout=_PIPE, creationflags=_CREATE_SUSPENDED)
            process = HANDLE(vars(self)["_handle"])
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            _kernel.AssignProcessToJobObject(self._job, process)
            _nt.NtResumeProcess(process)

        def end(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)
            with contextlib.suppress(OSError):
                self.kill()
            self.wait()

else:

    class ProcessTree(subprocess.Popen[bytes]):
        def __init__(self, command: Sequence[str]) -> None:
            super().__init__(command, stdin=_PIPE, stdout=_PIPE, start_new_session=True)

        def end(self) -> None:
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
            self.wait()
