apiVersion: v2
name: corewarden
description: Measures what batch jobs really do with CPUs, and acts through Slurm, PBS or Grid Engine.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.30.0-0"
keywords: [hpc, slurm, pbs, gridengine]
