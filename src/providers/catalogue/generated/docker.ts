// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"4.2.0"}
docker_container {"changes":[["removed","links","3.0.0"],["removed","network_alias","3.0.0"],["removed","networks","3.0.0"],["default-changed","devices.*.permissions","4.0.0",{"replaces":true}],["default-changed","network_mode","3.9.0",{"replaces":true}]]}
docker_image {"changes":[["removed","build.*.build_arg","3.9.0"],["required","build.*.context","3.0.0"],["removed","build.*.path","3.0.0"],["removed","pull_trigger","3.0.0"]]}
docker_network {"changes":[["removed","check_duplicate","4.0.0"],["default-changed","ipam_driver","2.23.1",{"replaces":true}]]}
docker_service {"changes":[["removed","task_spec.*.networks","3.0.0"],["removed","task_spec.*.resources.*.limits.*.generic_resources","2.23.1"],["default-changed","task_spec.*.container_spec.*.mounts.*.bind_options.*.propagation","2.23.1"]]}`;
