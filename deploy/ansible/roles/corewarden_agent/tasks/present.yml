- name: Look for the node's credential
  ansible.builtin.stat:
    path: /etc/corewarden/agent.credential
    get_checksum: false
  register: corewarden_agent_found

- name: Check that it has one, or can get one
  ansible.builtin.assert:
    that: corewarden_agent_found.stat.exists or (corewarden_agent_credential ~ corewarden_agent_server) | length > 0
    fail_msg: Set corewarden_agent_server to enroll each node, or corewarden_agent_credential to a file for all of them.
    quiet: true

- name: Install the package
  ansible.builtin.import_tasks: package.yml

- name: Write the agent's options
  ansible.builtin.template:
    src: agent.env.j2
    dest: /etc/corewarden/agent.env
    mode: "0644"
  notify: Restart Corewarden's agent

- name: Copy the credential
  ansible.builtin.copy:
    src: "{{ corewarden_agent_credential }}"
    dest: /etc/corewarden/agent.credential
    owner: root
    mode: "0600"
  diff: false
  when: corewarden_agent_credential | length > 0
  notify: Restart Corewarden's agent

- name: Enroll the node
  ansible.builtin.include_tasks: enroll.yml
  when: corewarden_agent_credential | length == 0 and not corewarden_agent_found.stat.exists and not ansible_check_mode

- name: Start the agent, now and at boot
  ansible.builtin.systemd:
    name: corewarden-agent
    state: started
    enabled: true
  register: corewarden_agent_service
  # A trial run has installed no unit.
  ignore_errors: "{{ ansible_check_mode }}"
