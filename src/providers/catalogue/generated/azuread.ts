// `npm run catalogue` writes this file. ../lines.ts reads it.
export default (): string => `{"latest":"3.8.0"}
azuread_application {"changes":[["required","app_role.*.allowed_member_types","2.0.0"],["required","app_role.*.description","2.0.0"],["required","app_role.*.display_name","2.0.0"],["required","app_role.*.id","2.0.0"],["removed","app_role.*.is_enabled","2.0.0",{"oldDefault":"true"}],["removed","available_to_other_tenants","2.0.0"],["required","display_name","2.0.0",{"isComputed":true}],["removed","homepage","2.0.0"],["removed","logout_url","2.0.0"],["removed","name","2.0.0"],["removed","oauth2_allow_implicit_flow","2.0.0"],["removed","oauth2_permissions","2.0.0"],["removed","reply_urls","2.0.0"],["removed","type","2.0.0",{"oldDefault":"webapp/api"}]]}
azuread_application_app_role {"changes":[["required","application_id","2.0.0"],["removed","application_object_id","2.0.0"],["removed","enabled","2.0.0"],["removed","is_enabled","2.0.0"],["required","role_id","2.0.0",{"isComputed":true}]]}
azuread_application_certificate {"changes":[["required","application_id","3.0.0",{"isComputed":true}],["removed","application_object_id","3.0.0"]]}
azuread_application_federated_identity_credential {"changes":[["required","application_id","3.0.0",{"isComputed":true}],["removed","application_object_id","3.0.0"]]}
azuread_application_oauth2_permission {"gone":["2.0.0","1.6.0"]}
azuread_application_oauth2_permission_scope {"gone":["2.0.0","1.6.0"]}
azuread_application_password {"changes":[["required","application_id","3.0.0",{"isComputed":true}],["removed","application_object_id","3.0.0"],["removed","description","2.0.0"],["removed","keepers","2.53.1"],["removed","key_id","2.0.0",{"isComputed":true}],["removed","value","2.0.0",{"isComputed":true}]]}
azuread_application_pre_authorized {"changes":[["required","application_id","3.0.0",{"isComputed":true}],["removed","application_object_id","3.0.0"],["removed","authorized_app_id","3.0.0"],["required","authorized_client_id","3.0.0",{"isComputed":true}]]}
azuread_directory_role_assignment {"changes":[["removed","app_scope_object_id","3.0.0"],["removed","directory_scope_object_id","3.0.0"]]}
azuread_group {"changes":[["required","display_name","2.0.0",{"isComputed":true}],["removed","name","2.0.0"]]}
azuread_service_principal {"changes":[["removed","application_id","3.0.0"],["required","client_id","3.0.0",{"isComputed":true}],["removed","oauth2_permission_scopes","2.0.0",{"isComputed":true}],["removed","oauth2_permissions","2.0.0"]]}
azuread_service_principal_password {"changes":[["removed","description","2.0.0"],["removed","keepers","2.53.1"],["removed","key_id","2.0.0",{"isComputed":true}],["removed","value","2.0.0",{"isComputed":true}]]}
azuread_user {"changes":[["removed","immutable_id","2.0.0"],["removed","mobile","2.0.0"],["removed","physical_delivery_office_name","2.0.0"]]}`;
