# meta/argument_specs.yml says what each means.
corewarden_agent_state: present
corewarden_agent_package: ""
corewarden_agent_credential: ""
corewarden_agent_server: ""
corewarden_agent_node: "{{ ansible_facts.hostname }}"
corewarden_agent_args: []
corewarden_agent_java_opts: []
