import { isBlank } from "../../model/attributes/view.js";
import type { Rule } from "../rule.js";
import { GOOGLE, removing } from "./shared.js";

/** The old provider stored empty collections for unset ones, and today's replaces a notification over that. */
export const googleStorageNotification: Rule = {
  id: "google-storage-notification",
  providers: GOOGLE,
  since: "7.0.0",
  types: ["google_storage_notification"],
  schemaVersions: [0],
  repair: (subject) => ({
    summary: "marked its empty collections as not set, so that it is not replaced",
    changes: removing(
      subject,
      ...["custom_attributes", "event_types"].filter((name) => isBlank(subject.attributes.get(name))),
    ),
  }),
};
