- name: Make the agent {{ corewarden_agent_state }}
  ansible.builtin.include_tasks: "{{ corewarden_agent_state }}.yml"
