# ansible-playbook -i INVENTORY agents.yml -e corewarden_agent_package=FILE -e corewarden_agent_server=HOST
- name: Run Corewarden's agent on the compute nodes
  hosts: compute
  become: true
  roles:
    - corewarden_agent
