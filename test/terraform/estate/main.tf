provider "null" {}

provider "null" {
  alias = "west"
}

data "null_data_source" "settings" {
  inputs = {
    base = "${null_resource.base.id}"
  }
}

resource "null_resource" "base" {}

resource "null_resource" "behind_data" {
  triggers = {
    base = "${data.null_data_source.settings.outputs["base"]}"
  }
}

resource "null_resource" "worker" {
  count    = 3
  provider = "null.west"

  triggers = {
    "dotted.key" = "<${count.index}>"
    base         = "${null_resource.base.id}"
  }
}

resource "null_resource" "lone" {
  count      = 1
  depends_on = ["null_resource.worker"]
}

resource "null_resource" "broken" {}

resource "random_id" "plain" {
  byte_length = 4
}

resource "random_id" "kept" {
  byte_length = 8
  prefix      = "id-"

  keepers = {
    revision = "7"
  }
}

resource "random_integer" "port" {
  min = 1024
  max = 65535
}

resource "random_pet" "name" {}

resource "random_shuffle" "zones" {
  input        = ["a", "b", "c"]
  result_count = 2
}

resource "random_shuffle" "all" {
  input = ["a", "b", "c"]
  seed  = "x"
}

resource "random_string" "plain" {
  length = 12
}

resource "random_string" "strict" {
  length           = 16
  number           = false
  override_special = "_%"
}

resource "random_password" "admin" {
  length = 20
}

resource "random_uuid" "token" {}

resource "local_file" "note" {
  filename = "note.txt"
  content  = "port ${random_integer.port.result}"
}

resource "local_file" "secret" {
  filename          = "secret.txt"
  sensitive_content = "not for the plan"
}

resource "tls_private_key" "ca" {
  algorithm = "RSA"
}

resource "tls_private_key" "leaf" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "ca" {
  key_algorithm         = "RSA"
  private_key_pem       = "${tls_private_key.ca.private_key_pem}"
  validity_period_hours = 240
  is_ca_certificate     = true
  allowed_uses          = ["cert_signing"]

  subject {
    common_name    = "Example CA"
    organization   = "Example"
    street_address = ["1 Example Road"]
  }
}

resource "tls_self_signed_cert" "site" {
  key_algorithm         = "ECDSA"
  private_key_pem       = "${tls_private_key.leaf.private_key_pem}"
  validity_period_hours = 240
  allowed_uses          = ["server_auth"]
  dns_names             = ["example.com"]

  subject {
    common_name = "example.com"
  }
}

resource "tls_cert_request" "leaf" {
  key_algorithm   = "ECDSA"
  private_key_pem = "${tls_private_key.leaf.private_key_pem}"
  ip_addresses    = ["192.0.2.1"]

  subject {
    common_name = "leaf.example.com"
  }
}

resource "tls_locally_signed_cert" "leaf" {
  cert_request_pem      = "${tls_cert_request.leaf.cert_request_pem}"
  ca_key_algorithm      = "RSA"
  ca_private_key_pem    = "${tls_private_key.ca.private_key_pem}"
  ca_cert_pem           = "${tls_self_signed_cert.ca.cert_pem}"
  validity_period_hours = 120
  allowed_uses          = ["server_auth"]
}

module "app" {
  source = "./app"
}

output "name" {
  value = "${random_pet.name.id}"
}

output "zones" {
  value = "${random_shuffle.zones.result}"
}

output "labels" {
  value = {
    team = "storage"
  }
}

output "secret" {
  value     = "${random_string.plain.result}"
  sensitive = true
}
