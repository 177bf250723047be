// As much of yamux, which carries several streams over one socket, as a client with small requests needs.
import type { Socket } from "node:net";

const [DATA, WINDOW_UPDATE, PING] = [0, 1, 2];
const [SYN, ACK] = [1, 2];
const HEADER_LENGTH = 12;

export class Stream {
  private received = Buffer.alloc(0);
  private wake = (): void => undefined;

  constructor(readonly write: (bytes: Buffer) => void) {}

  push(bytes: Buffer): void {
    this.received = Buffer.concat([this.received, bytes]);
    this.wake();
  }

  /** `parse` gives a value and its length, or throws a RangeError while the bytes end too soon. */
  async read<T>(parse: (bytes: Buffer) => [T, number]): Promise<T> {
    for (;;) {
      try {
        const [value, length] = parse(this.received);
        this.received = this.received.subarray(length);
        return value;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        await new Promise<void>((resolve) => (this.wake = resolve));
      }
    }
  }
}

/** Makes a function that opens a stream. */
export function multiplex(socket: Socket): () => Stream {
  const streams = new Map<number, Stream>();
  const send = (
    type: number,
    flags: number,
    id: number,
    length: number,
    body: Buffer = Buffer.alloc(0),
  ): void => {
    const header = Buffer.alloc(HEADER_LENGTH);
    header.writeUInt8(type, 1);
    header.writeUInt16BE(flags, 2);
    header.writeUInt32BE(id, 4);
    header.writeUInt32BE(length, 8);
    socket.write(Buffer.concat([header, body]));
  };

  let pending = Buffer.alloc(0);
  socket.on("data", (bytes) => {
    pending = Buffer.concat([pending, bytes]);
    while (pending.length >= HEADER_LENGTH) {
      const [type, id, length] = [pending.readUInt8(1), pending.readUInt32BE(4), pending.readUInt32BE(8)];
      const end = HEADER_LENGTH + (type === DATA ? length : 0);
      if (pending.length < end) return;
      if (type === PING) send(PING, ACK, 0, length);
      if (type === DATA) {
        streams.get(id)?.push(pending.subarray(HEADER_LENGTH, end));
        send(WINDOW_UPDATE, 0, id, length);
      }
      pending = pending.subarray(end);
    }
  });

  return () => {
    const id = 2 * streams.size + 1;
    const stream = new Stream((bytes) => send(DATA, 0, id, bytes.length, bytes));
    streams.set(id, stream);
    send(WINDOW_UPDATE, SYN, id, 0);
    return stream;
  };
}
