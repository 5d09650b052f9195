config: corewarden.yaml
scenarios:
  - name: a job that goes idle is told, and cleared once it works again
    length: 1h
    jobs:
      - name: relax
        user: alice
        cpus: 8
        usage:
          - {from: 10m, cpus: 0.2}
          - {from: 50m, cpus: 8}
    expect:
      - {at: 40m, policy: idle-cpus, do: notify, job: relax, says: holds 8 CPUs and is using 0.2}
      - {at: 51m, policy: idle-cpus, do: all-clear, job: relax}

  - name: a job that is not measured is not idle
    length: 40m
    nodes: [{name: node01, silent: [{from: 5m}]}]
    jobs: [{name: relax, user: alice, cpus: 8, usage: [{cpus: 0}]}]
    expect: []

  - name: a miner is warned and stopped, and its neighbour is left alone
    length: 10m
    jobs:
      - {name: innocent, user: alice, cpus: 2}
      - {name: mine, user: bob, cpus: 2, usage: [{program: xmrig}]}
    expect:
      - {at: 1m, policy: banned-program, do: notify, job: mine, says: runs xmrig}
      - {at: 5m, policy: banned-program, do: terminate, job: mine}

  - name: the limit begins at eight in Berlin, also in summer
    start: 2027-07-05T05:30Z
    length: 1h
    jobs:
      - {name: sweep, user: alice, cpus: 8, count: 5}
      - {name: small, user: bob, cpus: 8}
    expect:
      - {at: 45m, policy: daytime-limit, do: notify, user: alice, says: holds 40 CPUs}

  - name: there is no limit on a Saturday
    start: 2027-01-09T10:00+01:00
    length: 20m
    jobs: [{name: sweep, user: alice, cpus: 8, count: 5}]
    expect: []
