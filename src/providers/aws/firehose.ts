import type { Rule } from "../rule.js";
import { copy } from "../verbs.js";

const BLOCK = "extended_s3_configuration";

/** To AWS the two destinations are one, and a refresh makes the same change. */
export const firehoseDestination = (): Rule => ({
  id: "aws-kinesis-firehose-delivery-stream-destination",
  types: ["aws_kinesis_firehose_delivery_stream"],
  since: "5.0.0",
  when: ({ attributes }) => attributes.text("destination") === "s3",
  steps: [
    () => ({ values: { destination: "extended_s3" }, needsRelease: "5.0.0" }),
    copy("s3_configuration", BLOCK),
    copy(`${BLOCK}.*.buffer_interval`, `${BLOCK}.*.buffering_interval`),
    copy(`${BLOCK}.*.buffer_size`, `${BLOCK}.*.buffering_size`),
  ],
  summary: "changed its destination from s3, which is gone, to extended_s3",
  harm: "A plan without a refresh replaces the stream",
});
