- name: Install it from the node's repositories
  ansible.builtin.package:
    name: corewarden-agent
  when: corewarden_agent_package | length == 0

- name: Install it from a file
  when: corewarden_agent_package | length > 0
  vars:
    # One name for every release, so that old ones do not pile up.
    corewarden_agent_copy: /var/cache/corewarden-agent{{ corewarden_agent_package | splitext | last }}
  block:
    - name: Copy the package
      ansible.builtin.copy:
        src: "{{ corewarden_agent_package }}"
        dest: "{{ corewarden_agent_copy }}"
        mode: "0644"
      diff: false
      register: corewarden_agent_copied

    - name: Install the .deb
      ansible.builtin.apt:
        deb: "{{ corewarden_agent_copy }}"
      when: ansible_facts.pkg_mgr == 'apt' and not (ansible_check_mode and corewarden_agent_copied is changed)

    - name: Install the .rpm, which is not signed
      ansible.builtin.package:
        name: "{{ corewarden_agent_copy }}"
        state: present
        disable_gpg_check: true
      when: ansible_facts.pkg_mgr != 'apt' and not (ansible_check_mode and corewarden_agent_copied is changed)
