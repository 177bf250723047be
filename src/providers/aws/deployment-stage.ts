import type { Rule } from "../rule.js";
import { warn } from "../verbs.js";

const STAGE = "aws_api_gateway_stage";

/** The stage is not added to the state: a configuration that has no block for it would destroy it, and the API with it. */
export const deploymentStage = (): Rule => ({
  id: "aws-api-gateway-deployment-stage",
  types: ["aws_api_gateway_deployment"],
  since: "6.0.0",
  when: ({ attributes, isDeposed, stateHolds }) => {
    const stage = attributes.text("stage_name");
    return stage !== "" && !isDeposed && !stateHolds(STAGE, `ags-${attributes.text("rest_api_id")}-${stage}`);
  },
  steps: [
    warn(
      "the provider no longer manages the stage that stage_name made, so it keeps serving but follows no new deployment",
      `Declare it as an ${STAGE}, and import it as REST_API_ID/STAGE_NAME`,
    ),
  ],
  summary: "warned that its stage is no longer managed, and changed nothing",
  harm: "The stage silently stays on its old deployment",
});
