name: clinic
