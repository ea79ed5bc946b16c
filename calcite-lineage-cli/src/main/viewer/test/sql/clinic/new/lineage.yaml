dialect: postgres
inputs:
  - path: clinic.sql
  - dbt: ../dbt
tags:
  pii:
    columns: [patients.email]
    cleared_by: [md5]
    allowed_in: [public.patients, public.letters]
