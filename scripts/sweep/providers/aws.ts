import type { Subject } from "../subject.js";
import { SAMPLES } from "./aws-samples.js";

const ARN = "arn:aws:iam::123456789012:role/sample";
const POLICY = '{"Statement":[{"Action":"s3:*","Effect":"Allow","Resource":"*"}],"Version":"2012-10-17"}';

export const aws: Subject = {
  name: "aws",
  old: [{ version: "1.60.0" }, { version: "2.70.0" }, { version: "3.74.1", isTyped: true }],
  today: "6.46.0",
  configuration: {
    region: "us-east-1",
    access_key: "dummy",
    secret_key: "dummy",
    max_retries: 1,
    skip_credentials_validation: true,
    skip_get_ec2_platforms: true,
    skip_metadata_api_check: true,
    skip_requesting_account_id: true,
  },
  guess(name) {
    if (/(^|_)arns?$/.test(name)) return `arn:aws:service:us-east-1:123456789012:${name}/sample`;
    if (/(^|_)polic(y|ies)(_document)?$/.test(name)) return POLICY;
    return name === "region" ? "us-east-1" : undefined;
  },
  candidates: [ARN],
  types: SAMPLES,
};
