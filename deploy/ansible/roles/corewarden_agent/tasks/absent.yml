- name: Remove the package
  ansible.builtin.package:
    name: corewarden-agent
    state: absent

- name: Delete the credential, the options and the copy of the package
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop:
    - /etc/corewarden/agent.credential
    - /etc/corewarden/agent.env
    - /var/cache/corewarden-agent.deb
    - /var/cache/corewarden-agent.rpm
