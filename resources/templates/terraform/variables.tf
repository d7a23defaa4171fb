%each variables
variable "{{key}}" {
  description = {{description}}
%if list
  type = list(string)
%else
  type = string
%end
%if default && list
  default = [{{default}}]
%elif default
  default = {{default}}
%end
}

%end
%each endpoints
variable "create_{{endpoint}}_endpoint" {
  description = "Set this to false if the route tables have that gateway endpoint already."
  type = bool
  default = true
}

%end
variable "tags" {
  description = "Added to every resource."
  type = map(string)
  default = {}
}
