resource "null_resource" "a_network" {}

resource "null_resource" "b_subnet" {
  count      = 2
  depends_on = ["null_resource.a_network"]
}

resource "null_resource" "c_server" {
  triggers = {
    subnets = "${join(",", null_resource.b_subnet.*.id)}"
  }
}

module "db" {
  source = "./db"
}
