{{ config(materialized='ephemeral') }}
select id, phone from public.patients
