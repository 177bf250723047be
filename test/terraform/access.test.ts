// Who can use a state after --write, as the kernel judges it. This needs setfacl, and root to act as other users.
import { describe, expect, it } from "vitest";
import { digest } from "../run/here.js";
import { workspace } from "../support/command.js";
import { convert, entry, legacy } from "../support/states.js";

const OLD = legacy({ "aws_eip.a": entry() });
const PEOPLE = {
  owner: "--reuid 1001 --regid 2001",
  friend: "--reuid 1002 --regid 2002",
  "in the state's group": "--reuid 1003 --regid 2003",
  "in the owner's group": "--reuid 1004 --regid 2001",
  stranger: "--reuid 1005 --regid 2005",
};
// The checkout and Node itself may lie in root's home.
const MAY_READ_ALL = "--inh-caps +dac_read_search --ambient-caps +dac_read_search";

function stateWith(setUp) {
  const { shell, read, list } = workspace({ s: OLD });
  expect(shell(`set -e; chmod 777 .; chown 1001:2003 s; ${setUp}`)).toMatchObject({ status: 0, stderr: "" });
  const rightsOf = (ids) =>
    shell(`setpriv ${ids} --clear-groups sh -c 'test -r s && printf r; test -w s && printf w'`).stdout;
  return {
    read,
    list,
    acl: () => shell("getfacl -n s").stdout,
    rights: () => Object.values(PEOPLE).map(rightsOf),
    writeAs(person) {
      const user = person ? `setpriv ${PEOPLE[person]} --clear-groups ${MAY_READ_ALL}` : "";
      return digest(shell(`${user} tfstate-upgrade --write --report json s`).stdout);
    },
  };
}

describe.runIf(process.getuid() === 0)("--write", () => {
  it.each([
    ["an ACL for one user", "chmod 600 s; setfacl -m u:1002:rw s"],
    ["an ACL that shuts one user out", "chmod 644 s; setfacl -m u:1002:- s"],
    ["no ACL, in a folder that hands one down", "chmod 640 s; setfacl -d -m u:1002:rw ."],
  ])("keeps %s", (_, setUp) => {
    const { acl, rights, writeAs, read } = stateWith(setUp);
    const before = [acl(), rights()];
    expect(writeAs().files).toMatchObject([{ status: "upgraded", diagnostics: [] }]);
    expect([acl(), rights(), read("s")]).toEqual([...before, convert(OLD).text]);
  });

  it.each([
    ["chmod 600 s", ["rw", "", "", "", ""], []],
    ["chmod 644 s", ["rw", "r", "r", "r", "r"], []],
    ["chmod 660 s", ["rw", "", "", "", ""], ["access-narrowed"]],
    ["chmod 604 s", ["rw", "", "", "", ""], ["access-narrowed"]],
    ["chmod 640 s; setfacl -m u:1002:rw s", ["rw", "rw", "", "", ""], ["access-narrowed"]],
  ])("serves an owner who is not in the state's group, and nobody gains: %s", (setUp, expected, warnings) => {
    const { rights, writeAs } = stateWith(setUp);
    const before = rights();
    const [{ status, diagnostics }] = writeAs("owner").files;
    expect([status, diagnostics.map(({ code }) => code), rights()]).toEqual(["upgraded", warnings, expected]);
    expected.forEach((after, person) => expect(before[person]).toContain(after));
  });

  it.each([
    ["friend", "chmod 666 s", /belongs to the user 1001/],
    ["owner", "chmod 400 s", /permission denied.*Get write access/],
    ["owner", "chmod 755 .", /permission denied.*Get write access/],
  ])("gives the %s the true reason after %s", (person, setUp, reason) => {
    const { writeAs, read, list } = stateWith(setUp);
    expect([writeAs(person).said, read("s"), list()]).toEqual([expect.stringMatching(reason), OLD, ["s"]]);
  });
});
