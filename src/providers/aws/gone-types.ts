import type { Succession } from "../tables.js";

const all = (types: readonly string[], succession: Succession): [string, Succession][] =>
  types.map((type) => [type, succession]);

const OPSWORKS = [
  ...["application", "instance", "permission", "rds_db_instance", "stack", "user_profile"],
  ...[
    "custom",
    "ecs_cluster",
    "ganglia",
    "haproxy",
    "java_app",
    "memcached",
    "mysql",
    "nodejs_app",
    "php_app",
    "rails_app",
    "static_web",
  ].map((name) => `${name}_layer`),
].map((name) => `aws_opsworks_${name}`);

/** Each went with a service or a feature, so no type of today can take over its objects. */
export const successors = (): Record<string, Succession> =>
  Object.fromEntries([
    ...all(["aws_db_security_group", "aws_elasticache_security_group", "aws_redshift_security_group"], {
      types: [],
      how: "It went with EC2-Classic. In a VPC, an aws_security_group does its work.",
    }),
    ...all(["aws_macie_member_account_association", "aws_macie_s3_bucket_association"], {
      types: [],
      how: "It went with Macie Classic. Today's Macie has the aws_macie2 types.",
    }),
    ...all(OPSWORKS, {
      types: [],
      how: "OpsWorks Stacks has reached its end of life. An instance that still runs can be imported as an aws_instance.",
    }),
    ...all(["aws_simpledb_domain"], {
      types: [],
      how: "Only the provider has dropped SimpleDB, so the domain may still hold data.",
    }),
    ...all(["aws_worklink_fleet", "aws_worklink_website_certificate_authority_association"], {
      types: [],
      how: "AWS's SDK no longer has WorkLink.",
    }),
  ]);
