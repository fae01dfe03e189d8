"""The cable of the Soft-RoCE lab, and the plugs at its ends. Run it in the lab's directory.

relay                 carry Ethernet frames between the two guests, damaging some on request
tell JSON             change the relay's faults, as {"node02": {"corrupt": 3}}, and print its state
monitor NODE COMMAND  run a command in a guest's QEMU monitor
"""

import contextlib
import dataclasses
import json
import random
import socket
import sys
import threading

ETHERNET_HEADER = 14
ROCE_PAYLOAD = ETHERNET_HEADER + 20 + 8 + 12  # after the IPv4, UDP and InfiniBand transport headers
ROCE_PORT = 4791
ACKNOWLEDGE = 0x11
LARGEST_DATAGRAM = 65536
CONTROL_SOCKET = "cable.sock"


@dataclasses.dataclass
class Direction:
    """One way along the cable: how many per cent of frames it corrupts, and what it has done."""

    corrupt: float = 0
    roce_frames: int = 0
    corrupted: int = 0
    last_dscp: int = 0

    def damage(self, frame: bytes, rng: random.Random) -> bytes:
        self.roce_frames += 1
        if frame[ETHERNET_HEADER + 28] != ACKNOWLEDGE:
            self.last_dscp = frame[ETHERNET_HEADER + 1] >> 2
        if self.corrupt == 0 or rng.random() * 100 >= self.corrupt:
            return frame
        # Past the transport header, so that every flip is an ICRC error.
        end = ETHERNET_HEADER + int.from_bytes(frame[16:18], "big")
        flipped = bytearray(frame)
        flipped[rng.randrange(ROCE_PAYLOAD, end)] ^= 1 << rng.randrange(8)
        self.corrupted += 1
        return bytes(flipped)


def is_roce(frame: bytes) -> bool:
    return (len(frame) > ROCE_PAYLOAD and frame[12:14] == b"\x08\x00" and frame[23] == socket.IPPROTO_UDP
            and frame[36:38] == ROCE_PORT.to_bytes(2, "big"))


def bound(path: str) -> socket.socket:
    end = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    end.bind(path)
    return end


def carry(end: socket.socket, node: str, direction: Direction) -> None:
    """The send blocks, so that a healthy cable never loses a frame."""
    rng = random.Random(node)
    while True:
        sent = end.recv(LARGEST_DATAGRAM)
        arriving = direction.damage(sent, rng) if is_roce(sent) else sent
        with contextlib.suppress(OSError):  # that node is not running
            end.sendto(arriving, f"{node}.nic.sock")


def relay() -> None:
    towards = {"node01": Direction(), "node02": Direction()}
    for source, node in (("node02", "node01"), ("node01", "node02")):
        end = bound(f"{source}.end.sock")
        threading.Thread(target=carry, args=(end, node, towards[node]), daemon=True).start()
    control = bound(CONTROL_SOCKET)
    while True:
        request, sender = control.recvfrom(LARGEST_DATAGRAM)
        for node, faults in json.loads(request).items():
            for fault, percent in faults.items():
                setattr(towards[node], fault, percent)
        state = {f"to_{node}": dataclasses.asdict(direction) for node, direction in towards.items()}
        with contextlib.suppress(OSError):  # the caller gave up
            control.sendto(json.dumps(state).encode(), sender)


def tell(faults: str) -> None:
    with bound("") as caller:
        caller.settimeout(30)
        caller.sendto(faults.encode(), CONTROL_SOCKET)
        print(caller.recv(LARGEST_DATAGRAM).decode())


def monitor(node: str, command: str) -> None:
    with socket.socket(socket.AF_UNIX) as qemu:
        qemu.settimeout(30)
        qemu.connect(f"{node}.qmp.sock")
        stream = qemu.makefile("rw")

        def execute(name: str, arguments: dict[str, str]) -> object:
            print(json.dumps({"execute": name, "arguments": arguments}), file=stream, flush=True)
            while True:  # greetings and events come between the replies
                reply = json.loads(stream.readline())
                if "error" in reply:
                    sys.exit(reply["error"]["desc"])
                if "return" in reply:
                    return reply["return"]

        execute("qmp_capabilities", {})
        print(execute("human-monitor-command", {"command-line": command}), end="")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["relay"]:
            relay()
        case ["tell", faults]:
            tell(faults)
        case ["monitor", node, command]:
            monitor(node, command)
        case _:
            sys.exit(__doc__)
