# For the teacher's private repository, which holds submissions/ and what
# `gabarito package --for gitlab --out .` wrote to .gabarito/.
default:
  image: python:3

shard:
  parallel: 4
  script:
    # Exit 3 means that some student was not graded; the merge reports it.
    - .gabarito/gabarito class submissions --pack .gabarito/pack --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX" || [ $? -eq 3 ]
  artifacts:
    paths: [shards/*/report.json]

merge:
  needs: [shard]
  script:
    - .gabarito/gabarito report shards/*/report.json --out results --report junit=results/junit.xml
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml
