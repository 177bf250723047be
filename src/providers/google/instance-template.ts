import { AttributeView } from "../../model/attributes/view.js";
import type { Rule } from "../rule.js";
import { labelCopies, locationOf, pathAsId, storedLocations } from "./shared.js";

/** A self link or a relative link, which the provider compares without the API. */
const IMAGE_LINK =
  /^(?:(?:https:\/\/[^/]+\/compute\/[^/]+\/)?projects\/[^/]+\/)?global\/images\/(?:family\/)?[^/]+$/;

const SHORTHAND = {
  cause:
    "a disk's source_image is a shorthand that only the API can resolve, which fails once the image is retired",
  remedy: "Keep that exact spelling in the configuration, or the template may be replaced",
};

/** Every change replaces a template, and the provider sees one in the missing label copies and in the short id. */
export const googleInstanceTemplate: Rule = {
  id: "google-instance-template",
  since: "3.0.0",
  types: ["google_compute_instance_template"],
  schemaVersions: [0, 1],
  steps: [
    (object) => {
      const { attributes } = object;
      const path = [
        "projects",
        locationOf(object, "project"),
        "global",
        "instanceTemplates",
        attributes.text("name"),
      ];
      const values = {
        ...labelCopies(object),
        ...storedLocations(object, "project"),
        ...pathAsId(object, ...path),
      };
      if (Object.keys(values).length === 0) return undefined;
      const images = attributes
        .blocks("disk")
        .map((disk) => AttributeView.ofBlock(disk).text("source_image"));
      return {
        values,
        warning: images.some((image) => image !== "" && !IMAGE_LINK.test(image)) ? SHORTHAND : undefined,
      };
    },
  ],
  summary: "gave the template today's id and label copies",
  harm: "The template is replaced",
};
