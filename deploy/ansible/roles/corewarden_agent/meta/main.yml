galaxy_info:
  author: Corewarden
  description: Installs, enrolls and starts Corewarden's node agent.
  license: Apache-2.0
  min_ansible_version: "2.14"
dependencies: []
