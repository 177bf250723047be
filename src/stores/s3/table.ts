import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import type { Connection } from "./connection.js";
import { isNamed } from "./errors.js";

type Strings = Readonly<Record<string, string | undefined>>;

/** A condition on the stored item, in DynamoDB's language, and the string that `:value` stands for in it. */
export type Condition = readonly [expression: string, value?: string];

/** Single tries at one item of the lock table. A change gives false if its condition didn't hold. */
export class TableItem {
  constructor(
    private readonly connection: Connection,
    private readonly table: string,
    private readonly id: string,
  ) {}

  async get(abortSignal: AbortSignal): Promise<Strings | undefined> {
    const client = await this.connection.dynamodb();
    const input = { TableName: this.table, Key: typed({ LockID: this.id }), ConsistentRead: true };
    const { Item } = await client.getItem(input, { abortSignal });
    return Item && Object.fromEntries(Object.entries(Item).map(([name, value]) => [name, value.S]));
  }

  async put(
    fields: Record<string, string>,
    condition: Condition | undefined,
    abortSignal: AbortSignal,
  ): Promise<boolean> {
    const client = await this.connection.dynamodb();
    const input = {
      TableName: this.table,
      Item: typed({ LockID: this.id, ...fields }),
      ...expressed(condition),
    };
    return didHold(client.putItem(input, { abortSignal }));
  }

  async delete(condition: Condition, abortSignal: AbortSignal): Promise<boolean> {
    const client = await this.connection.dynamodb();
    const input = { TableName: this.table, Key: typed({ LockID: this.id }), ...expressed(condition) };
    return didHold(client.deleteItem(input, { abortSignal }));
  }
}

function typed(fields: Record<string, string>): Record<string, AttributeValue> {
  return Object.fromEntries(Object.entries(fields).map(([name, S]) => [name, { S }]));
}

function expressed(condition: Condition | undefined): object {
  const [ConditionExpression, value] = condition ?? [];
  return {
    ConditionExpression,
    ExpressionAttributeValues: value === undefined ? undefined : typed({ ":value": value }),
  };
}

async function didHold(change: Promise<unknown>): Promise<boolean> {
  try {
    await change;
    return true;
  } catch (error) {
    if (isNamed(error, "ConditionalCheckFailedException")) return false;
    throw error;
  }
}
