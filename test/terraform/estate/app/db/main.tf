resource "random_pet" "disk" {}

resource "null_resource" "volume" {
  triggers = {
    disk = "${random_pet.disk.id}"
  }
}
