# Rules to copy into your own corewarden.yaml: see docs/rules.md. Test them with
#   corewarden test-policy examples/rules/scenarios.yaml
rules:
  idle-cpus:
    when: job.cpus >= 4 && job.used < 0.1 * job.granted
    message: Job ${job.id} holds ${job.cpus} CPUs and is using ${job.used}.
    advice: Ask for fewer CPUs, or tell your program to use them.
    steps: [{after: 30m, do: notify}]

  banned-program:
    when: job.programs.exists(name, name in ['xmrig', 'minerd'])
    message: Job ${job.id} runs ${job.programs}. Mining is not allowed on this cluster.
    steps: [{after: 1m, do: notify}, {after: 5m, do: terminate}]

  daytime-limit:
    about: user
    time-zone: Europe/Berlin
    when: >
      now.weekday <= 5 && now.hour >= 8 && now.hour < 18
      && user.runningCpus > 32
    message: ${user.name} holds ${user.runningCpus} CPUs. In working hours the limit is 32.
    steps: [{after: 15m, do: notify}]
