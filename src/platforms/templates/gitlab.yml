grade:
  image: python:3
  script:
    - sh .gabarito/grade.sh . --color always --report junit=gabarito.xml
  artifacts:
    when: always
    reports:
      junit: gabarito.xml
