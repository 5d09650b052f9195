argument_specs:
  main:
    short_description: Install, enroll and start Corewarden's node agent.
    options:
      corewarden_agent_state:
        choices: [present, absent]
        description: With absent, the package and the node's credential are removed.
      corewarden_agent_package:
        description: The .deb or .rpm, on the controller. Without it, corewarden-agent comes from the node's repositories.
      corewarden_agent_credential:
        description: A file from corewarden enroll, on the controller. It may be encrypted with ansible-vault.
      corewarden_agent_server:
        description: The inventory's name for the server, on which a node that has no credential gets its own.
      corewarden_agent_node:
        description: The scheduler's name for the node, for which it is enrolled.
      corewarden_agent_args:
        type: list
        elements: str
        description: The agent's options, such as --interval=10s.
      corewarden_agent_java_opts:
        type: list
        elements: str
        description: Options for its Java.
