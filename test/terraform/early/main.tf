resource "null_resource" "a" {
  triggers = {
    blank = ""
  }
}

resource "random_string" "a" {
  length = 8
}

resource "random_pet" "joined" {
  separator = ""
}

resource "local_file" "note" {
  filename = "note.txt"
  content  = "text"
}

resource "local_file" "empty" {
  filename = "empty.txt"
  content  = ""
}

resource "tls_private_key" "a" {
  algorithm = "ECDSA"
}

resource "tls_self_signed_cert" "a" {
  key_algorithm         = "ECDSA"
  private_key_pem       = "${tls_private_key.a.private_key_pem}"
  validity_period_hours = 240
  allowed_uses          = []

  subject {
    common_name = "example.com"
  }
}
