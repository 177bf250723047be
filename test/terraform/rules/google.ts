import type { Proof } from "./proof.js";

export const google: Proof[] = [
  {
    rule: "google-storage-notification-old-schema",
    old: {
      id: "uploads/notificationConfigs/1",
      bucket: "uploads",
      notification_id: "1",
      payload_format: "JSON_API_V1",
      topic: "//pubsub.googleapis.com/projects/my-project/topics/uploads",
    },
    configuration: {
      bucket: "uploads",
      payload_format: "JSON_API_V1",
      topic: "projects/my-project/topics/uploads",
    },
    harm: "error",
    detail: "flatmap states cannot be unmarshaled",
  },
];
