- name: Restart Corewarden's agent
  ansible.builtin.systemd:
    name: corewarden-agent
    state: restarted
  when: not ansible_check_mode and corewarden_agent_service is not changed
