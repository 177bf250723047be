import type { Subject } from "../subject.js";

export const docker: Subject = {
  name: "docker",
  source: "kreuzwerker/docker",
  old: [{ version: "2.5.0", configuration: null }],
  today: "4.2.0",
  configuration: { host: "tcp://127.0.0.1:9", disable_docker_daemon_check: true },
  types: {
    // A mount has the options of its own kind only.
    docker_container: {
      never: ["mounts.bind_options", "mounts.tmpfs_options"],
      always: ["mounts.volume_options.driver_name"],
    },
    docker_service: {
      values: { auth: { server_address: "example.com" }, "task_spec.restart_policy": { condition: "any" } },
    },
  },
};
