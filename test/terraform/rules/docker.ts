import type { Proof } from "./proof.js";

const madeUp = { release: "2.5.0" };
const bridged = { network_mode: "bridge" };

export const docker: Proof[] = [
  { rule: "docker-container-defaults", madeUp, old: bridged, harm: "replaced", detail: "tty" },
  {
    rule: "docker-container-schema",
    old: {
      ...bridged,
      id: "0123456789ab",
      name: "myname",
      image: "myimage",
      "labels.%": "1",
      "labels.com.example.team": "web",
      "ports.#": "1",
      "ports.1234.internal": "80",
      "ports.1234.external": "8080",
      "ports.1234.ip": "0.0.0.0",
      "ports.1234.protocol": "tcp",
    },
    configuration: {
      name: "myname",
      image: "myimage",
      labels: [{ label: "com.example.team", value: "web" }],
      ports: [{ internal: 80, external: 8080 }],
    },
    harm: "replaced",
    detail: "ports",
  },
  { rule: "docker-network-ipam-driver", madeUp, harm: "replaced", detail: "ipam_driver" },
  {
    rule: "docker-service-schema",
    madeUp: { ...madeUp, variant: "full" },
    harm: "emptied",
    detail: "labels",
  },
];
