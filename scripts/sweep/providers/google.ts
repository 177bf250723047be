import type { Subject } from "../subject.js";

const PLACE: Readonly<Record<string, string>> = {
  project: "my-project",
  region: "us-central1",
  zone: "us-central1-a",
};

export const google: Subject = {
  name: "google",
  old: [{ version: "1.20.0" }, { version: "2.18.1" }, { version: "3.90.0", isTyped: true }],
  today: "7.33.0",
  configuration: { ...PLACE, access_token: "dummy" },
  guess: (name) => PLACE[name],
  types: {},
};
