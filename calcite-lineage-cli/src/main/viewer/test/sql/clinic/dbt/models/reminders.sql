{{ config(alias='call_sheet') }}
select id, phone from {{ ref('callable') }}
