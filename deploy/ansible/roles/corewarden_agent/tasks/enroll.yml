- name: Make a private directory on the server
  ansible.builtin.tempfile:
    state: directory
    prefix: corewarden-
  delegate_to: "{{ corewarden_agent_server }}"
  register: corewarden_agent_directory

- name: Give the node a credential of its own
  block:
    - name: Make it on the server
      ansible.builtin.command:
        argv:
          - corewarden
          - enroll
          - --node={{ corewarden_agent_node }}
          - --out={{ corewarden_agent_directory.path }}/credential
      delegate_to: "{{ corewarden_agent_server }}"
      changed_when: true
      # Each is a Java on the head node.
      throttle: 4

    - name: Read it
      ansible.builtin.slurp:
        src: "{{ corewarden_agent_directory.path }}/credential"
      delegate_to: "{{ corewarden_agent_server }}"
      register: corewarden_agent_enrolled
      no_log: true

    - name: Write it on the node
      ansible.builtin.copy:
        content: "{{ corewarden_agent_enrolled.content | b64decode }}"
        dest: /etc/corewarden/agent.credential
        owner: root
        mode: "0600"
      no_log: true
      notify: Restart Corewarden's agent
  always:
    - name: Delete it on the server
      ansible.builtin.file:
        path: "{{ corewarden_agent_directory.path }}"
        state: absent
      delegate_to: "{{ corewarden_agent_server }}"
